"""Maps that need no network: ordinary Charts in longitude and latitude, over stored outlines.

    map_chart("Zones", [Points(longitudes, latitudes, name="Zone 1")], units=settings.units)

Data that may straddle the 180th meridian first goes through `analysis.extent.unwrap_longitudes`.
"""

from scenarist.presentation.maps.chart import map_chart

__all__ = ["map_chart"]
