"""A made-up memo, long enough for the risk check and for paging."""

PARAGRAPH = (
    "On {day} March, Dana Whitlock asked the team to sign {count} reports for vehicles that nobody had examined. "
    "For instance, the primary data were utilized to assist an unfounded claim by the managers. "
    "The repairs were supposed to cost ${cost}, but the money was never spent. "
    'When a driver complained, she said "keep your head down" and walked away. '
    "Several colleagues are frightened, because the situation is clearly getting worse; they need help from the board."
)
HEAD = "Subject: Inspections at the depot\n\n"
TAIL = "\n\n- Write to tips@example.org for the files.\n- Call 202-555-0143 after 6 pm.\n"


def memo(paragraphs):
    body = (
        PARAGRAPH.format(day=number + 1, count=30 + number, cost=f"{4200 + 75 * number:,}")
        for number in range(paragraphs)
    )
    return HEAD + "\n\n".join(body) + TAIL
