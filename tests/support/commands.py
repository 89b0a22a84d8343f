"""The operator's commands, run against a test server."""

import subprocess

from tests.support.stack import FACEDOWN, clean_environment, until


def operate(server, *args):
    """Returns the exit status, and the output with each run of white space as one space."""
    command = [FACEDOWN, *args, "--data-dir", server.data]
    done = subprocess.run(command, env=clean_environment(server.env), capture_output=True, text=True)
    return done.returncode, " ".join((done.stdout + done.stderr).split())


def until_status(server, code, *phrases):
    """Waits until `facedown status` exits with that code and says all of the phrases."""

    def look():
        found, output = operate(server, "status")
        print(output)
        return found == code and all(phrase in output for phrase in phrases)

    until(look)
