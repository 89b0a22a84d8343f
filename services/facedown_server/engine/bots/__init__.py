"""Making the moves of bots and of the referee, with the help of the AI service."""
