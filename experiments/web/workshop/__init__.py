"""What the page remembers, and what it has running. Nothing here knows of HTTP."""
