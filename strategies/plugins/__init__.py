"""Bots that users write: checked, compiled and fenced in."""
