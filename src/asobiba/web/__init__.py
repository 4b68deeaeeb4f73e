"""The web app: pages, the HTTP API and their sockets."""
