"""The Web Push protocol: a message is encrypted for one browser (RFC 8291), and signed by this server (RFC 8292)."""

import asyncio
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Literal

import http_ece
import httpx
import structlog
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02

from facedown.protocol.errors import Refused
from facedown_server.contracts.lobby_calls import Subscription
from facedown_server.lobby.push.services import origin_of

log = structlog.get_logger()

_CONNECT_SECONDS = 5
_ANSWER_SECONDS = 15
_SIGNATURE_SECONDS = 12 * 3600

Answer = Literal["done", "gone", "try again"]


class WebPush:
    """`secret` is the server's private key, in hex."""

    def __init__(self) -> None:
        self._http = httpx.AsyncClient(
            timeout=httpx.Timeout(None, connect=_CONNECT_SECONDS), limits=httpx.Limits(max_connections=None)
        )

    def public_key(self, secret: bytes) -> str:
        point = _private_key(secret).public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return urlsafe_b64encode(point).decode().rstrip("=")

    def check_keys(self, subscription: Subscription) -> None:
        try:
            _encrypted(b"test", subscription)
        except (ValueError, http_ece.ECEException):
            message = "The subscription's keys are not usable. Send them as the browser gives them."
            raise Refused(message, "INVALID_REQUEST") from None

    async def send(self, secret: bytes, subscription: Subscription, message: bytes, keep_seconds: int) -> Answer:
        """A request that was sent but never answered may have been delivered, so it counts as done."""
        service = origin_of(subscription["endpoint"])
        claims = {
            "aud": service,
            "sub": f"https://{subscription['site']}",
            "exp": int(time.time()) + _SIGNATURE_SECONDS,
        }
        headers = Vapid02(_private_key(secret), {"no-strict": True}).sign(claims)
        headers |= {"Content-Encoding": "aes128gcm", "TTL": str(keep_seconds), "Urgency": "high"}
        content = _encrypted(message, subscription)
        try:
            request = self._http.stream("POST", subscription["endpoint"], content=content, headers=headers)
            async with asyncio.timeout(_ANSWER_SECONDS), request as reply:
                status = reply.status_code
        except (httpx.HTTPError, TimeoutError) as error:
            # The rest of an endpoint is a secret of its user's.
            log.warning("a push service did not answer", service=service, error=type(error).__name__)
            return "done" if isinstance(error, TimeoutError) else "try again"
        if status in (404, 410):
            return "gone"
        if status >= 300:
            log.warning("a push service refused a push", service=service, status=status)
        return "try again" if status == 429 or status >= 500 else "done"


def _private_key(secret: bytes) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(int(secret, 16), ec.SECP256R1())


def _encrypted(message: bytes, subscription: Subscription) -> bytes:
    browser_key, auth = (urlsafe_b64decode(key + "==") for key in (subscription["p256dh"], subscription["auth"]))
    if len(auth) != 16:
        raise ValueError("the auth secret has 16 bytes")
    once = ec.generate_private_key(ec.SECP256R1())
    content: bytes = http_ece.encrypt(message, private_key=once, dh=browser_key, auth_secret=auth)
    return content
