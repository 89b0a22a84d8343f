"""The compose files of version 0.1.0 run the health check under this name."""

from facedown_server.runtime.health import main

if __name__ == "__main__":
    main()
