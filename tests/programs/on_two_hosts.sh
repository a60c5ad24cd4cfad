#!/usr/bin/env bash
# unshare -rnu on_two_hosts.sh PROGRAM...: runs a rank in this network namespace and one in a second.
# They have only a virtual cable between them.
set -euo pipefail

if [[ -n ${OTHER_HOST:-} ]]; then # mpirun calls this in place of ssh
  shift
  exec nsenter --target "$OTHER_HOST" --net --uts sh -c "$*"
fi

unshare --net --uts sh -c 'hostname second && exec sleep 300' &
export OTHER_HOST=$!
trap 'kill "$OTHER_HOST"' EXIT
until [[ $(nsenter --target "$OTHER_HOST" --uts hostname) == second ]]; do sleep 0.01; done

ip link add near type veth peer name far netns "$OTHER_HOST"
ip -batch - <<<$'link set lo up\naddress add 10.0.0.1/24 dev near\nlink set near up'
nsenter --target "$OTHER_HOST" --net \
  ip -batch - <<<$'link set lo up\naddress add 10.0.0.2/24 dev far\nlink set far up'

mpirun --allow-run-as-root --host 10.0.0.1,10.0.0.2 --bind-to none --mca plm_rsh_agent "$0" \
  --mca pml ob1 --mca btl self,tcp -n 2 "$@"
