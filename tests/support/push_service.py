"""A push service on loopback. It stands in for the browser too, and so decrypts what it is sent."""

import json
import secrets
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.stack import until

HANG = "hang"


def to_base64(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def from_base64(text):
    return urlsafe_b64decode(text + "==")


def public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Browser:
    """One subscription. `answers` are the statuses, or HANG, for the next requests; after them each gets 201."""

    def __init__(self, endpoint):
        self.answers = []
        self.requests = []
        """For each request: its headers, the claims that its signature holds for, the signer's key, and its message."""
        self.messages = []
        """The messages that the service has taken."""
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self._point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": to_base64(self._point), "auth": to_base64(self._auth)}
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": keys}

    def types(self, game):
        return [message["type"] for message in self.messages if message["game_id"] == game]

    def wait_for(self, kind, game):
        return until(lambda: [each for each in self.messages if (each["type"], each["game_id"]) == (kind, game)])[-1]

    def decrypt(self, body):
        """Follows RFC 8291 step by step, and shares no code with the server."""
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), public_key(sender))
        material = HKDF(SHA256(), 32, self._auth, b"WebPush: info\0" + self._point + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2"))


def verified(authorization):
    """The claims and the key of a VAPID header. Raises if the signature is wrong."""
    fields = dict(each.strip().split("=", 1) for each in authorization.removeprefix("vapid ").split(","))
    signed, _, signature = fields["t"].rpartition(".")
    r, s = (int.from_bytes(half) for half in (from_base64(signature)[:32], from_base64(signature)[32:]))
    public_key(from_base64(fields["k"])).verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
    return {"claims": json.loads(from_base64(signed.partition(".")[2])), "key": fields["k"]}


class PushService:
    def __init__(self):
        self._browsers = browsers = {}
        self._closing = closing = threading.Event()

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                browser = browsers[self.path]
                message = browser.decrypt(self.rfile.read(int(self.headers["Content-Length"])))
                answer = browser.answers.pop(0) if browser.answers else 201
                request = {"headers": self.headers, "message": message, **verified(self.headers["Authorization"])}
                browser.requests.append(request)
                if answer == HANG:
                    closing.wait()
                    return
                if answer == 201:
                    browser.messages.append(message)
                self.send_response(answer)
                self.send_header("Location", self.path)
                self.end_headers()

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def new_browser(self):
        path = f"/send/{secrets.token_hex(8)}"
        self._browsers[path] = Browser(self.origin + path)
        return self._browsers[path]

    def subscribe(self, player):
        browser = self.new_browser()
        response = player.post("/me/push", **browser.subscription)
        assert response.status_code == 204, response.text
        return browser
