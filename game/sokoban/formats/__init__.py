"""Level files as people publish them: XSB and SOK, SLC, and the x/? notation."""
