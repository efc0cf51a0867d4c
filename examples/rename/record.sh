#!/usr/bin/env bash
# Records this example's lock files and plans with Terraform, against moto, a
# stand-in for AWS, on loopback. Needs terraform, moto_server and curl.
set -euo pipefail
example=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
port=${MOTO_PORT:-5599}

moto_server -H 127.0.0.1 -p "$port" >"$work/moto.log" 2>&1 &
moto=$!
trap 'kill "$moto"; rm -rf "$work"' EXIT
export AWS_ENDPOINT_URL=http://127.0.0.1:$port AWS_ACCESS_KEY_ID=testing AWS_SECRET_ACCESS_KEY=testing
export AWS_EC2_METADATA_DISABLED=true TF_VAR_db_password=only-an-example
curl -fsS --retry 120 --retry-delay 1 --retry-connrefused -o /dev/null "$AWS_ENDPOINT_URL/moto-api/"

# record FILE saves the plan of the working folder.
record() {
  terraform plan -input=false -out=tfplan
  terraform show -json tfplan >"$example/$1"
}

cd "$work"
cp "$example"/base/*.tf .
terraform init -input=false
cp .terraform.lock.hcl "$example/base/"
cp .terraform.lock.hcl "$example/head/"
terraform apply -input=false -auto-approve

cp "$example"/head/*.tf .
record plan.json

printf '\nmoved {\n  from = aws_db_instance.db\n  to   = aws_db_instance.orders\n}\n' >>main.tf
record plan-moved.json
