"""What every service's process needs: starting and stopping, settings, logging, metrics and health."""
