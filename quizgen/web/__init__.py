"""The browser interface: a thin layer over the sessions, marker and blocks that the terminal uses."""
