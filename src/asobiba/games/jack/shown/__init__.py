"""What a seat is shown: its view, events, previews and moves, as text or as numbers."""
