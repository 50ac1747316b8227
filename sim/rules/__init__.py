"""The rules of the game, compiled. docs/rules.md says the same in words.

A copy of a Game taken while a bot is thinking must play on to the same question. So every step keeps one
habit: it changes nothing before it asks, and it records its progress in the Table after.
"""
