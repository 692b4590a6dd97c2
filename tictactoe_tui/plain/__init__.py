"""The line-by-line front end, for screen readers, braille displays and pipes. Internal."""
