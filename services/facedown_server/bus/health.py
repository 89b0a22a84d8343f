"""`python -m facedown_server.bus.health SERVICE`. Operators' compose files name this path, so it stays here."""

from facedown_server.runtime.health import main

if __name__ == "__main__":
    main()
