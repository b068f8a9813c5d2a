"""The routes' dependencies: who the visitor is in the club that an address belongs to."""

from __future__ import annotations

from typing import Annotated

from fastapi import Depends, HTTPException, Request

from doorcard.store.clubs.access import Membership

NO_CLUB = "There is no club at this address. Check that you have the whole link."


def membership_of(request: Request) -> Membership | None:
    """As the gate found it."""
    return request.scope.get("membership")


async def _member(request: Request) -> Membership:
    found = membership_of(request)
    if found is None or found.club != request.path_params["club_id"]:
        raise HTTPException(404, NO_CLUB)
    return found


AMember = Annotated[Membership, Depends(_member)]


async def _host(me: AMember) -> Membership:
    if not me.is_host:
        raise HTTPException(403, "Only the club's owner and co-hosts can do that.")
    return me


async def check_owner(me: AMember) -> Membership:
    if me.role != "owner":
        raise HTTPException(403, "Only the club's owner can do that.")
    return me


AHost = Annotated[Membership, Depends(_host)]
TheOwner = Annotated[Membership, Depends(check_owner)]
