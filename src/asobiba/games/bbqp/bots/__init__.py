"""The bots. None reads another seat's plate."""
