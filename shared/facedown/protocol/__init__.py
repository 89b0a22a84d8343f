"""The shapes, codes and subjects that cross the wire."""
