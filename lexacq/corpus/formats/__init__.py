"""The formats that text is kept in."""
