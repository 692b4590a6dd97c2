"""Says how far the address in an invite reaches."""

from ipaddress import ip_address

_ADVICE = "For anyone further away, run this on a box that both can reach, or pass --advertise."


def limit_of(invite: str) -> str:
    """Returns a warning if the address is of no use from the internet, or else nothing."""
    host = invite.rpartition("@")[2]
    try:
        address = ip_address(host)
        is_own, is_private = address.is_loopback, not address.is_global
    except ValueError:
        is_own, is_private = host == "localhost", "." not in host or host.endswith(".local")
    where = "machine" if is_own else "network"
    return f"This address works on this {where} only. {_ADVICE}" if is_private else ""
