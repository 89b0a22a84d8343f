"""The Litestar application: its routes, their dependencies, and the guards that all of the API has."""

from functools import cache
from importlib.metadata import version

from litestar import Litestar, Router
from litestar.config.compression import CompressionConfig
from litestar.di import Provide
from litestar.openapi import OpenAPIConfig

from facedown.protocol.club import Site
from facedown.protocol.requests import MAX_BYTES
from facedown_server.bus.connection import Bus
from facedown_server.edge.checks import parameters
from facedown_server.edge.checks.door import OPEN_TO_ALL, check_door, require_admin
from facedown_server.edge.checks.origins import check_origin, cors_for, listed_origins
from facedown_server.edge.checks.validation import HttpRequest, check_body
from facedown_server.edge.context import Context
from facedown_server.edge.dependencies import constant, provide_caller, provide_viewer
from facedown_server.edge.errors import error_response
from facedown_server.edge.middleware import CompressOnlyGets
from facedown_server.edge.routes import (
    account,
    admin,
    chat,
    devices,
    games,
    history,
    hosting,
    kinds,
    pages,
    people,
    probes,
    push,
    sessions,
    standings,
    tables,
    teaching,
    tournaments,
)
from facedown_server.edge.schema.asyncapi import AsyncApiDocument
from facedown_server.edge.schema.openapi import OpenApiDocument
from facedown_server.edge.schema.reference import ReferencePage
from facedown_server.edge.sockets import handlers
from facedown_server.edge.sockets.socket_registry import SocketRegistry
from facedown_server.runtime.settings import Settings


def create_app(bus: Bus, settings: Settings, registry: SocketRegistry) -> Litestar:
    app, site = unconnected_app(settings.origins), Site(name=settings.site_name, members_only=settings.members_only)
    context = Context(
        bus, registry.limits, listed_origins(settings.origins), settings.chat, site, settings.metrics_token
    )
    app.state.update(context=context, registry=registry)
    return app


@cache
def unconnected_app(origins_setting: str) -> Litestar:
    """This takes most of the edge's start. It needs no connection, so `facedown up` does it before it forks."""
    origins = listed_origins(origins_setting)
    api = Router(
        "/api/v1",
        route_handlers=[
            *sessions.ROUTES,
            *devices.ROUTES,
            *account.ROUTES,
            *games.ROUTES,
            *kinds.ROUTES,
            *tables.ROUTES,
            *hosting.ROUTES,
            *history.ROUTES,
            *teaching.ROUTES,
            *people.ROUTES,
            *push.ROUTES,
            *chat.ROUTES,
            *standings.ROUTES,
            *tournaments.ROUTES,
            *handlers.ROUTES,
        ],
        guards=[check_origin, check_body],
        before_request=parameters.drop_empty_query_values,
    )
    admin_api = Router(
        "/api/v1/admin",
        route_handlers=admin.ROUTES,
        guards=[check_origin, require_admin, check_body],
        before_request=parameters.drop_empty_query_values,
    )
    app: Litestar = Litestar(
        [api, admin_api, *probes.ROUTES, Router("/", route_handlers=pages.ROUTES, opt=OPEN_TO_ALL)],
        guards=[check_door],
        dependencies={
            "bus": Provide(lambda: app.state.context.bus, sync_to_thread=False),
            "caller": Provide(provide_caller),
            "viewer": Provide(provide_viewer),
            "registry": Provide(lambda: app.state.registry, sync_to_thread=False),
            "readiness": constant(probes.Readiness()),
        },
        cors_config=cors_for(origins) if origins else None,
        request_class=HttpRequest,
        request_max_body_size=MAX_BYTES,
        type_decoders=parameters.TYPE_DECODERS,
        exception_handlers={Exception: error_response},
        compression_config=CompressionConfig(
            "gzip", minimum_size=1024, gzip_compress_level=5, middleware_class=CompressOnlyGets
        ),
        openapi_config=OpenAPIConfig(
            "Facedown",
            version("facedown"),
            render_plugins=[ReferencePage(), OpenApiDocument(), AsyncApiDocument()],
            # The documents are the same on every server, and tell nothing of its games or people.
            openapi_router=Router("/schema", route_handlers=[], include_in_schema=False, opt=OPEN_TO_ALL),
        ),
        plugins=[parameters.WholeNumberSchema()],
        logging_config=None,
    )
    return app
