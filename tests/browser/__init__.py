"""Tests that drive the web app in Chromium, against a real server."""
