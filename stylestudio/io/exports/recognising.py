"""Telling which app's export a file is."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from stylestudio.core.errors import UserError
from stylestudio.io.exports import discord, mailbox, mastodon, reddit, slack, telegram, whatsapp, x_archive
from stylestudio.io.files import File
from stylestudio.text.corpus import Post
from stylestudio.text.hidden import storable, unix_lines


class Export(NamedTuple):
    name: str
    recognises: Callable[[File], bool]
    read: Callable[[File, Sequence[File]], Iterator[Post]]
    is_whole_archive: bool = True  # The files round it are then the app's other data.

    def posts(self, file: File, beside: Sequence[File] = ()) -> Iterator[Post]:
        try:
            for post in self.read(file, beside):
                yield replace(post, author=storable(post.author), text=storable(unix_lines(post.text)))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise UserError(
                f"{file.name} looks like {self.name}, but is damaged or cut short. Export it again."
            ) from error


_EXPORTS = (
    Export("a WhatsApp chat", whatsapp.is_chat, whatsapp.posts),
    Export("a Telegram export", telegram.is_chat, telegram.posts),
    Export("a Discord export", discord.is_chat, discord.posts),
    Export("a Slack export", slack.is_chat, slack.posts),
    Export("an archive from X", x_archive.is_archive, x_archive.posts),
    Export("a Mastodon export", mastodon.is_export, mastodon.posts),
    Export("a Reddit export", reddit.is_export, reddit.posts),
    Export("e-mail", mailbox.is_mailbox, mailbox.posts, is_whole_archive=False),
)


def export_of(file: File) -> Export | None:
    return next((each for each in _EXPORTS if each.recognises(file)), None)
