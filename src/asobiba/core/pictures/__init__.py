"""A designer's pictures: finding them beside a sheet, and making copies that are safe to show."""
