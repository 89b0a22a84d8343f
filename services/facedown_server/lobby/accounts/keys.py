"""A device's key, which earns it new tokens. Keys are looked up within one user, so nobody can claim another's."""

from nacl.bindings import crypto_core_ed25519_is_valid_point
from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey

from facedown.protocol.errors import Refused
from facedown.protocol.logins import Purpose, signed_text
from facedown.protocol.messages import Session
from facedown_server.contracts.lobby_calls import AddKeyRequest, KeyProof
from facedown_server.lobby.accounts.challenges import Challenges
from facedown_server.lobby.accounts.store import Account, Accounts, Device, Key, new_token

MOST_TOKENS = 8


class Keys:
    def __init__(self, accounts: Accounts, challenges: Challenges) -> None:
        self._accounts = accounts
        self._challenges = challenges

    async def add(self, proof: AddKeyRequest) -> None:
        if not crypto_core_ed25519_is_valid_point(bytes.fromhex(proof["key"])):
            raise Refused("That is not a usable Ed25519 public key.", "INVALID_REQUEST")
        if not _is_signed(proof, "add key"):
            raise Refused("The signature was not made with that key, for this user and challenge.", "FORBIDDEN")
        await self._challenges.spend(proof["challenge"])

        def change(account: Account, own: Device) -> None:
            # A shared key would outlive the revoking of either device.
            if any(other.key and other.key.public == proof["key"] for other in account.devices if other is not own):
                raise Refused("Another of your devices has that key. Make a new one.", "FORBIDDEN")
            own.key = Key(public=proof["key"], origin=proof["origin"])

        await self._accounts.edit_own(proof["login"], change)

    async def log_in(self, proof: KeyProof) -> Session:
        found = await self._accounts.find(proof["user"])
        if found is None or not _is_signed(proof, "log in"):
            raise _unknown_key()
        _holder(found, proof)
        await self._challenges.spend(proof["challenge"])
        token, login = new_token()

        def change(account: Account) -> Session:
            device = _holder(account, proof)
            device.logins = [*device.logins, login][-MOST_TOKENS:]
            return {"user": account.user, "token": token}

        return await self._accounts.edit(proof["user"], change)


def _is_signed(proof: KeyProof, purpose: Purpose) -> bool:
    text = signed_text(purpose, proof["origin"], proof["user"], proof["challenge"])
    try:
        VerifyKey(bytes.fromhex(proof["key"])).verify(text, bytes.fromhex(proof["signature"]))
    except BadSignatureError:
        return False
    return True


def _holder(account: Account, proof: KeyProof) -> Device:
    for device in account.devices:
        if device.key and device.key.public == proof["key"]:
            # The edge goes by the Host header, which a server that relays a signature can set to its own name.
            if proof["origin"] != device.key.origin and not proof["origin_is_listed"]:
                raise Refused("This key was added at another address; see FACEDOWN_ORIGINS.", "FORBIDDEN")
            account.require_not_banned()
            return device
    raise _unknown_key()


def _unknown_key() -> Refused:
    return Refused("That key and signature do not belong to this user.", "UNAUTHENTICATED")
