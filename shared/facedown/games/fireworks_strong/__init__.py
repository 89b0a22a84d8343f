"""The strong bot of Fireworks. It keeps to the same five conventions as `easy`, and chooses better within them.

Each module uses only those before it: `model`, `outlook`, `ratings`, `decision`.
"""
