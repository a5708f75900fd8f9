"""Assembles the tabs and serves them."""

import gc
import os
from pathlib import Path

import gradio as gr
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from stylestudio.errors import UserError
from stylestudio.jobs import Jobs
from stylestudio.store.database import Database
from stylestudio.web import evaluate
from stylestudio.web.access import KEEP_KEY_PRIVATE, Access
from stylestudio.web.annotate.routes import annotator_routes
from stylestudio.web.annotate.tab import add_annotate_tab
from stylestudio.web.anonymize.tab import AnonymizeTab
from stylestudio.web.context import Context
from stylestudio.web.imitate.tab import ImitateTab
from stylestudio.web.studies.downloads import download_routes
from stylestudio.web.studies.tab import add_studies_tab

MAX_UPLOAD = "100mb"


def build_page(context: Context) -> gr.Blocks:
    with gr.Blocks(title="StyleStudio", analytics_enabled=False, delete_cache=(600, 3600)) as page:
        gr.HTML("<h1>StyleStudio</h1>", elem_classes="ss-title", padding=False)
        with gr.Tabs() as tabs:
            ImitateTab(context)
            AnonymizeTab(context, page)
            evaluate.build(context)
            add_annotate_tab(context, page)
            add_studies_tab(context, tabs)
    return page


def extra_routes(context: Context) -> list[BaseRoute]:
    """Plain HTTP routes, matched before Gradio's own."""
    # Gradio's deep links write whatever a visitor has typed to disk.
    no_deep_links = Route("/gradio_api/deep_link", Response(status_code=404))
    return [no_deep_links, *annotator_routes(context.db), *download_routes(context)]


def serve(host: str | None = None, port: int | None = None) -> None:
    host = host or os.environ.get("GRADIO_SERVER_NAME", "127.0.0.1")
    port = port or int(os.environ.get("GRADIO_SERVER_PORT", "7860"))
    context = Context(Database(), Jobs(), Access())
    page = build_page(context).queue(api_open=False, default_concurrency_limit=8)
    try:
        _, address, _ = page.launch(
            server_name=host,
            server_port=port,
            theme=_theme(),
            head=KEEP_KEY_PRIVATE,
            css_paths=sorted((Path(__file__).parent / "styles").glob("*.css")),
            app_kwargs={"routes": extra_routes(context)},
            max_file_size=MAX_UPLOAD,
            run_history=False,
            footer_links=[],
            ssr_mode=False,
            quiet=True,
            prevent_thread_lock=True,
        )
    except (OSError, OverflowError) as error:
        raise UserError(f"Cannot listen on {host}:{port}. Choose another with --host or --port.") from error
    gc.freeze()  # Or a handler that reads many rows also pays for a sweep of everything imported.
    print(f"StyleStudio is running at {address}", flush=True)
    print(context.access.announcement(address), flush=True)
    try:
        page.block_thread()
    finally:
        context.jobs.close()


def _theme() -> gr.themes.Base:
    # System fonts: the default theme would have every visitor's browser call a font service.
    return gr.themes.Default(
        primary_hue="indigo",
        neutral_hue="slate",
        font=["system-ui", "sans-serif"],
        font_mono=["ui-monospace", "monospace"],
    ).set(
        body_text_color_subdued="*neutral_600",
        body_text_color_subdued_dark="*neutral_400",
        button_primary_background_fill="*primary_600",
    )
