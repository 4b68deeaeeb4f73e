"""The bots. None reads `face_down`, `pile()` or another seat's pick."""
