"""Routes for getting in: invitations, the tunnel, the owner's link, and another device."""

from __future__ import annotations

import secrets
import time

import segno
from fastapi import APIRouter, Depends, HTTPException, Request, Response

from doorcard.protocol.api import Admission
from doorcard.protocol.invitations import (
    Handover,
    Invitation,
    Link,
    Reach,
    Secret,
    Trust,
    TunnelState,
)
from doorcard.server.addresses import LaunchError
from doorcard.server.dependencies import (
    ServerState,
    TheServer,
    TheTable,
    Visitor,
    give_token,
    token_of,
)
from doorcard.server.permission import check_password
from doorcard.store.visitors import is_guest

router = APIRouter(prefix="/api")


async def _check_owner(server: TheServer, visitor: Visitor) -> None:
    if not await server.visitors.is_owner(visitor):
        raise HTTPException(403, "Only the person who started this room can do that.")


_OWNER_ONLY = [Depends(_check_owner)]


@router.get("/tables/{table_id}/invitation")
async def invitation(
    request: Request, server: TheServer, visitor: Visitor, live: TheTable
) -> Invitation:
    return await invitation_to(request, server, visitor, f"/t/{live.id}")


async def invitation_to(
    request: Request, server: ServerState, visitor: str, path: str
) -> Invitation:
    link = link_to(request, server, path)
    addresses, is_owner = server.addresses, await server.visitors.is_owner(visitor)
    return Invitation(
        url=link.url,
        qr=link.qr,
        reach=addresses.reach,
        can_change_reach=is_owner and addresses.is_loopback and addresses.public_url is None,
        on_network=addresses.network_host is not None,
        tunnel=await tunnel(server, visitor),
        trusts_guests=server.guests.are_trusted if is_owner and not _is_cluster(server) else None,
    )


@router.post("/owner", status_code=204)
async def become_owner(
    request: Request, response: Response, server: TheServer, visitor: Visitor, secret: Secret
) -> None:
    if server.through_tunnel:
        raise HTTPException(403, "The owner's link does not work through the tunnel.")
    if not secrets.compare_digest(secret.token, server.owner_token):
        raise HTTPException(403, "That launch link is from an earlier run. Use the latest one.")
    await server.visitors.make_owner(visitor)
    if is_guest(token_of(request)):
        give_token(request, response, await server.visitors.add_device(visitor))


@router.post("/password", status_code=204)
async def give_password(
    request: Request, response: Response, server: TheServer, visitor: Visitor, given: Admission
) -> None:
    if server.password:
        check_password(request, response, visitor, given.password)


@router.post("/network", status_code=204, dependencies=_OWNER_ONLY)
async def set_reach(server: TheServer, reach: Reach) -> None:
    await server.open_to_network(reach.open)


@router.get("/tunnel")
async def tunnel(server: TheServer, visitor: Visitor) -> TunnelState | None:
    is_offered = server.addresses.public_url is None and await server.visitors.is_owner(visitor)
    return server.tunnel.state if is_offered else None


@router.post("/tunnel", status_code=204, dependencies=_OWNER_ONLY)
async def set_tunnel(server: TheServer, reach: Reach) -> None:
    await (server.tunnel.start() if reach.open else server.tunnel.stop())


@router.post("/guests", status_code=204, dependencies=_OWNER_ONLY)
async def set_trust(server: TheServer, trust: Trust) -> None:
    if _is_cluster(server):
        raise LaunchError("This room may have several servers. Start each with --trust-guests.")
    server.guests.are_trusted = trust.trusted


@router.post("/handover")
async def begin_handover(
    request: Request, server: TheServer, visitor: Visitor, to: Handover
) -> Link:
    secret = await server.visitors.begin_handover(visitor, time.time())
    # After the # it is never sent in a request, so no proxy logs it and no preview spends it.
    return link_to(request, server, f"/continue#{secret}/{to.table}")


@router.post("/handover/finish", status_code=204)
async def finish_handover(
    request: Request, response: Response, server: TheServer, secret: Secret
) -> None:
    token = await server.visitors.finish_handover(secret.token, time.time())
    if token is None:
        raise HTTPException(410, "This link has been used or has expired. Make a new one.")
    give_token(request, response, token)


def _is_cluster(server: ServerState) -> bool:
    """Whether other servers may answer at this address, which a change here would not reach."""
    return server.room.log.database.is_shared and server.addresses.public_url is not None


def link_to(request: Request, server: ServerState, path: str) -> Link:
    url = (server.addresses.invitation_url or str(request.base_url).rstrip("/")) + path
    return Link(url=url, qr=segno.make_qr(url).svg_data_uri(scale=5, border=3, light="#fff"))
