"""The `facedown` command. What several of its folders use lies here."""
