"""cbi-plus's stages that find and rank queues, on I-680. Prints CPU time and ranking as JSON."""

import json
import sys
import time

import pandas as pd
from cbi_pipeline.stage1_qc import run_qc
from cbi_pipeline.stage2_episodes import run_episodes
from cbi_pipeline.stage6_cbi_ranking import run_ranking


def main(path: str) -> None:
    rows = pd.read_csv(path, parse_dates=["timestamp"], dtype={"station": str})
    rows = rows[rows["timestamp"].dt.day_of_week < 5]
    frame = rows.rename(columns={"station": "sensor_uid", "timestamp": "datetime"}).assign(
        flow_vph=rows["volume"] * 12 / rows["lanes"],
        road_order=rows["milepost"].rank(method="dense").astype(int),
        corridor="I-680",
        direction="N",
        has_volume=True,
        length_mi=0.5,
        source_format="user",
    )
    stations = frame.groupby("sensor_uid")[["road_order", "milepost"]].first()
    start = time.process_time()
    episodes, *_ = run_episodes(run_qc(frame)[0])
    ranking = run_ranking(
        episodes, "I-680", road_order=stations["road_order"].to_dict(), verbose=False
    )
    seconds = time.process_time() - start
    ranking["milepost"] = ranking["sensor_uid"].map(stations["milepost"])
    ranked = ranking[["milepost", "period", "bottleneck_class"]].to_numpy().tolist()
    print(json.dumps({"seconds": seconds, "ranked": ranked}))


if __name__ == "__main__":
    main(sys.argv[1])
