"""From rows to sentences that read back as those rows."""
