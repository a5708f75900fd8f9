"""Posts, with or without their authors, from a file, a folder or a zip."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from stylestudio.core.errors import SeveralAuthors, UserError
from stylestudio.io.conversations import speakers
from stylestudio.io.exports.recognising import export_of
from stylestudio.io.exports.typed import OWNER
from stylestudio.io.file_authors import authors_of
from stylestudio.io.files import File, load, stem_of, suffix_of
from stylestudio.io.folders import Member, folder_members, zip_members
from stylestudio.io.formats.grid import find_header
from stylestudio.io.formats.html.reading import own_page_text
from stylestudio.io.formats.json_values import Item, as_text, json_items
from stylestudio.io.formats.prose import prose_posts
from stylestudio.io.records import Columns, Record, json_record, records_in
from stylestudio.io.senders import is_reaction, senders_of
from stylestudio.text.corpus import Corpus, Post
from stylestudio.text.hidden import storable

_LABELS = ("role", "topic", "doc", "split")
_OTHER_NAMES = {
    "text": ("body", "content", "post", "comment", "message", "tweet", "full_text", "texts", "posts"),
    "author": (
        "author_id",
        "username",
        "user",
        "speaker",
        "writer",
        "sender",
        "sender_name",
        "from",
        "screen_name",
    ),
    "topic": ("subreddit",),
}
_WITH_AUTHORS = Columns(("author", "text"), _LABELS, _OTHER_NAMES)
_TEXTS = Columns(("text",), ("author", *_LABELS), _OTHER_NAMES)
_RELEASED_ROLES = {"source_authors": "source", "target_authors": "target"}
_READ_BESIDE_EXPORTS = re.compile(r"users\.json|note-tweet(?:-part\d+)?\.js")
_MARKUP = re.compile(r"(?is)\s*(?:<!--[^>]*>\s*)?<(?:p|div|h\d)[ >].*</\w+>\s*(?:<!--[^>]*>\s*)?")

_Located = tuple[str, Post]  # Where a post stands, for messages. Its author is "" if the file names none.


def read_corpus(path: str | Path) -> Corpus:
    name, located = _read(path, _WITH_AUTHORS, mode="auto", file_is_author=True)
    return _corpus(located, name if str(path) == "-" else _corpus_name(path))


def corpus_in(file: File) -> Corpus:
    return _corpus(_written(file.name, _file_posts(file, _WITH_AUTHORS, "auto")), stem_of(file.name))


def read_texts(
    path: str | Path, *, author: str | None = None, mode: str = "auto", anyone: bool = False
) -> list[str]:
    """One person's posts, or with `anyone` all of them. `mode` is that of `split_posts`, for txt, md and docx."""
    name, located = _read(path, _TEXTS, mode=mode, file_is_author=author is not None)
    texts = Corpus(post for _, post in located).texts
    named = [candidate for candidate in texts if candidate]
    if anyone or not named or (author is None and len(named) == 1):
        return [post.text for _, post in located]
    by_count = sorted(named, key=lambda each: -len(texts[each]))
    some = ", ".join(f"{each}: {len(texts[each]):,}" for each in by_count[:20]) + ", ..." * (len(named) > 20)
    if author is None:
        raise SeveralAuthors(f"{name} holds posts by {len(named)} authors ({some}). Name the one you mean.")
    if len(alike := [each for each in named if each.casefold() == author.strip().casefold()]) == 1:
        author = alike[0]
    if author not in named:
        hint = "".join(f" Did you mean '{near}'?" for near in get_close_matches(author, named, n=1))
        raise UserError(f"{name} has no author called '{author}'.{hint} Its authors: {some}.")
    return texts[author]


def _read(
    path: str | Path, columns: Columns, *, mode: str, file_is_author: bool
) -> tuple[str, list[_Located]]:
    if not str(path):
        raise UserError("The name of the file is empty.")
    folder = _absolute(path)
    if str(path) != "-" and os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises on a long name)
        name = storable(folder.name)
        located = _member_posts(folder_members(folder), mode, file_is_author)
    elif not export_of(file := load(path)) and file.format == "zip":
        name, located = file.name, _member_posts(zip_members(file), mode, file_is_author)
    else:
        name, located = file.name, _file_posts(file, columns, mode)
    return name, _written(name, located)


def _written(name: str, located: Iterator[_Located]) -> list[_Located]:
    written = [(where, post) for where, post in located if post.text.strip()]
    if not written:
        raise UserError(f"{name} holds no posts: it is empty, or every text in it is blank.")
    return written


def _corpus(located: list[_Located], name: str) -> Corpus:
    for where, post in located:
        if not post.author:
            raise UserError(
                f"{where} names no author. A corpus is a table with 'author' and 'text' in every row, "
                "or a folder or zip with a file or folder for each author."
            )
    return Corpus(_with_one_role_each(located), name)


def _absolute(path: str | Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (resolving would follow a link to another name)


def _corpus_name(path: str | Path) -> str:
    whole = _absolute(path)
    stem = stem_of(whole.name)
    return storable((whole.parent.name if stem == "corpus" else "") or stem)


def _member_posts(members: list[Member], mode: str, file_is_author: bool) -> Iterator[_Located]:
    # A dataset's folder keeps outputs and scores beside its corpus.
    members = [m for m in members if not m.folders and stem_of(m.file.name) == "corpus"] or members
    exports = {
        id(each): export for each in members if (export := export_of(each.file)) and export.is_whole_archive
    }
    if exports:
        beside = [
            each.file for each in members if _READ_BESIDE_EXPORTS.fullmatch(each.file.name.rpartition("/")[2])
        ]
        homes = {each.folders[:1] for each in members if id(each) in exports}
        for each in (each for each in members if id(each) in exports):
            owner = each.folders[0] if each.folders and each.folders[0] != "data" else OWNER
            for post in exports[id(each)].posts(each.file, beside):
                yield each.file.name, replace(post, author=post.author or owner)
        # The rest is the app's other data, apart from other people's folders of text.
        members = [
            each
            for each in members
            if each.folders[:1] not in (*homes, ()) and suffix_of(each.file.name) in (".txt", ".md", ".docx")
        ]
    loose = [stem_of(member.file.name) for member in members if file_is_author and not member.folders]
    authors = authors_of(loose)
    owners = [
        member.folders[0] if member.folders else authors.get(stem_of(member.file.name), "")
        for member in members
    ]
    file_counts = Counter(owners)
    for member, owner in zip(members, owners, strict=True):
        is_document = file_counts[owner] > 1
        doc = stem_of(member.file.name) if is_document else None
        for where, post in _file_posts(member.file, _TEXTS, mode, is_document=is_document):
            yield where, replace(post, author=post.author or owner, doc=post.doc or doc)


def _file_posts(file: File, columns: Columns, mode: str, *, is_document: bool = False) -> Iterator[_Located]:
    if export := export_of(file):
        yield from ((file.name, replace(post, author=post.author or OWNER)) for post in export.posts(file))
        return
    if file.format == "json":
        items = json_items(file)
        located = _table_posts(
            list(map(_fields, items)), [list(_json_posts(item, columns)) for item in items]
        )
    elif file.format in ("csv", "xlsx") or (file.format == "txt" and _is_table(file)):
        records = records_in(file, columns)
        located = _table_posts([each.values for each in records], [[_record_post(each)] for each in records])
    else:
        texts = prose_posts(file, "whole" if is_document and mode == "auto" else mode)
        located = [(file.name, Post("", text)) for text in texts]
    if mode == "auto" and not any(post.author for _, post in located):
        _refuse_conversation(file.name, [post.text for _, post in located])
    yield from located


def _refuse_conversation(name: str, texts: Sequence[str]) -> None:
    if people := speakers(texts):
        raise UserError(
            f"{name} looks like a conversation between several people ({', '.join(people[:5])}), in a layout that "
            "is not read. Keep one person's messages without their names and times, or save it as a table with "
            "the columns 'author' and 'text'."
        )


def _fields(item: Item) -> dict[str, str]:
    """A sender may be an object, with a name in it."""
    fields = {}
    for key, value in item.value.items() if isinstance(item.value, dict) else ():
        if isinstance(value, dict):
            value = next((value[name] for name in ("username", "name", "id") if name in value), None)
        if not isinstance(value, list):
            fields[key] = as_text(value)
    return fields


def _table_posts(rows: Sequence[dict[str, str]], by_row: Sequence[list[_Located]]) -> list[_Located]:
    """With the senders that other columns give, and as plain text if a site stored every post as HTML."""
    located = [each for own in by_row for each in own]
    if senders := senders_of(rows, [own[0][1].author if own else "" for own in by_row]):
        located = [
            (where, replace(post, author=sender))
            for sender, own in zip(senders, by_row, strict=True)
            for where, post in own
            if not is_reaction(post.text)
        ]
    if all(_MARKUP.fullmatch(post.text) for _, post in located if post.text.strip()):
        return [(where, replace(post, text=own_page_text(post.text))) for where, post in located]
    return located


def _is_table(file: File) -> bool:
    """Standard input has no ending to go by, and Excel gives its tab-separated files the ending .txt."""

    def opens_with_header(first_line: str) -> bool:
        found = find_header(first_line, lambda cells: "text" in Columns(()).names(cells))
        return found is not None and len(found[1]) > 1 and f"{found[0]} " not in first_line

    if suffix_of(file.name) in (".md", ".markdown"):
        return False
    return bool(find_header(file.text, _WITH_AUTHORS.is_header)) or opens_with_header(
        file.text.partition("\n")[0]
    )


def _record_post(record: Record) -> _Located:
    role, topic, doc, split = (record.values[label].strip() or None for label in _LABELS)
    return record.where, Post(record.values["author"].strip(), record.values["text"], role, topic, doc, split)


def _json_posts(item: Item, columns: Columns) -> Iterator[_Located]:
    if item.value is None or isinstance(item.value, str):
        yield item.where, Post("", as_text(item.value))
        return
    fields = item.value if isinstance(item.value, dict) else {}
    fields = dict(zip(columns.names(fields), fields.values(), strict=True))
    if fields.keys() & _RELEASED_ROLES.keys():
        for key, role in _RELEASED_ROLES.items():
            yield from _posts_by_name(f"{item.where}, {key}", fields.get(key, {}), role)
    elif "text" not in fields and fields and all(isinstance(value, list) for value in fields.values()):
        yield from _posts_by_name(item.where, item.value, None)
    else:
        where, post = _record_post(json_record(item, columns))
        if isinstance(fields.get("author"), list):
            raise UserError(f"{where}: 'author' is a list. Give one object for each post.")
        for text in _strings(where, fields["text"]):
            yield where, replace(post, text=text)


def _posts_by_name(where: str, authors: object, role: str | None) -> Iterator[_Located]:
    if not isinstance(authors, dict):
        raise UserError(f"{where}: expected an object that maps each name to a list of posts.")
    for name, posts in authors.items():
        for text in _strings(f"{where}, {as_text(name)}", posts):
            yield where, Post(as_text(name).strip(), text, role)


def _strings(where: str, value: object) -> list[str]:
    members = value if isinstance(value, list) else [value]
    if any(isinstance(member, list | dict) for member in members):
        raise UserError(f"{where}: a post must be text, not a list or an object.")
    return [as_text(member) for member in members]


def _with_one_role_each(located: list[_Located]) -> list[Post]:
    """A role belongs to the author, so it may be given on any one of their rows."""
    roles: dict[str, str] = {}
    for where, post in located:
        if post.role is None:
            continue
        role = post.role.lower()
        if role not in ("source", "target"):
            raise UserError(
                f"{where}: the role is '{post.role}'. Use 'source' or 'target', or leave it empty."
            )
        if roles.setdefault(post.author, role) != role:
            raise UserError(
                f"{where}: {post.author} is both a source and a target. Leave the role empty to play both."
            )
    return [replace(post, role=roles[post.author]) if post.author in roles else post for _, post in located]
