"""The games that come with Facedown."""
