"""Alembic's entry point. `Database` passes the connection, inside a transaction that it commits."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
