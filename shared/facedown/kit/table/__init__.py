"""The table: `View`, `Table` and `Move`, which authors use, and the types behind them, which the kit uses."""
