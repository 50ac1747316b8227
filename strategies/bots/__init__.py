"""The built-in bots. Each file holds one function of the same name, and is found by being here."""
