"""The SSH server, and the process and pty that each visitor's app runs in."""
