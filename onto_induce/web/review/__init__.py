"""The review page: a desk that answers questions about a workspace, and the local server in front of it."""
