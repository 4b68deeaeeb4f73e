"""The pages: everything in the browser that is not one game's board."""
