"""GDAL keeps the blocks that it has read, up to a share of the whole machine's memory.

That would fill a worker which has less.
"""

from threading import Lock

from rasterio.env import get_gdal_config, set_gdal_config

_KEPT_BYTES = 64 << 20
_LOCK = Lock()


def trim_block_cache() -> None:
    """Drop all but the latest blocks. The limit of the cache stays as it was."""
    with _LOCK:
        limit = get_gdal_config("GDAL_CACHEMAX")
        set_gdal_config("GDAL_CACHEMAX", min(limit, _KEPT_BYTES))
        set_gdal_config("GDAL_CACHEMAX", limit)
