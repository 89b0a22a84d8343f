"""The operator's commands, run against a test server or a data folder."""

import subprocess

from tests.support.stack import FACEDOWN, clean_environment, until


def facedown(*args, data, env=None):
    """Runs a command on a data folder. Returns its exit status and its output."""
    command = [FACEDOWN, *map(str, args), "--data-dir", data]
    done = subprocess.run(command, env=clean_environment(env), capture_output=True, text=True, timeout=100)
    return done.returncode, done.stdout + done.stderr


def operate(server, *args):
    """Runs a command with a server's folder and settings. Each run of white space in its output becomes one space."""
    code, output = facedown(*args, data=server.data, env=server.env)
    return code, " ".join(output.split())


def until_status(server, code, *phrases):
    """Waits until `facedown status` exits with that code and says all of the phrases."""

    def look():
        found, output = operate(server, "status")
        print(output)
        return found == code and all(phrase in output for phrase in phrases)

    until(look)
