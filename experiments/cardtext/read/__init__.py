"""From a French text to rows."""
