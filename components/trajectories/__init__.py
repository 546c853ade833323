"""The pages of a trajectory study."""

from scenarist.components.data_step import data_step
from scenarist.components.downloads import export_step
from scenarist.components.trajectories import clusters, trips

STEPS = (data_step(), trips.STEP, clusters.STEP, export_step())
