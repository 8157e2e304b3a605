# Sharded tournaments on the real engines. `make deps-cluster` installs them.

.PHONY: test-cluster
test-cluster: all ## spread a tournament with GNU parallel and with Slurm (as root, or by sudo)
	@tests/cluster/parallel.sh $(BUILD)
	@tests/cluster/slurm.sh $(BUILD)
