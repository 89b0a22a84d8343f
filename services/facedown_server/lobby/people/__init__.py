"""Finding people: who is there and who is online, their profiles, and blocking one."""
