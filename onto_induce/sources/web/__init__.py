"""The web as a source. Nothing here runs unless the user names an address or a service."""
