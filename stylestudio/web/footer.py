"""What stands under every tab."""

from stylestudio.anonymization.api import MAX_WORDS
from stylestudio.web import limits


def footer(*, public: bool) -> str:
    if not public:
        return ""
    return (
        '<details class="ss-footer ss-muted"><summary>Limits of this public copy</summary>'
        f"<p>Imitate up to {limits.POSTS} posts and {limits.WORDS:,} words, or anonymize {MAX_WORDS:,} words. "
        f"Compare with up to {limits.REFERENCE_WORDS:,} words by {limits.CANDIDATES} people. An upload may be "
        f"{limits.UPLOAD_BYTES / 1e6:g} MB, and {limits.UNPACKED_BYTES / 1e6:g} MB unpacked. Your network may start "
        f"{limits.RATES['rewrites'].amount} rewrites a minute, {limits.JOBS_AT_ONCE} at once, and each stops after "
        f"{limits.JOB_MINUTES} minutes. Your text is not stored.</p></details>"
    )
