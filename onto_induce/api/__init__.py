"""The public verbs, a module each. They read inputs, call the layers below and return typed values."""
