"""Maps that need no network: ordinary Charts in longitude and latitude, over stored outlines.

    map_chart("Zones", [Points(longitudes, latitudes, name="Zone 1")], units=settings.units)

Data that may straddle the 180th meridian goes through `unwrap_longitudes` first, all at once.
"""

from scenarist.analysis.extent import Extent as View  # TRANSITION
from scenarist.analysis.extent import fitted_extent as fitted_view  # TRANSITION
from scenarist.analysis.extent import unwrap_longitudes  # TRANSITION
from scenarist.presentation.maps.chart import map_chart

__all__ = ["View", "fitted_view", "map_chart", "unwrap_longitudes"]
