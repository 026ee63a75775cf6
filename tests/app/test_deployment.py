"""The package, the gateway and the manifests."""

import shutil
import subprocess
import sysconfig
from concurrent.futures import ThreadPoolExecutor

import httpx
from support import COMMAND, EXAMPLE, ROOT, cli, eventually, free_port, program, serving


def test_the_wheel_serves_from_a_folder_with_its_own_app_and_models(tmp_path):
    uv, home = COMMAND.with_name("uv"), tmp_path / "venv"
    subprocess.run([uv, "build", "--quiet", "--out-dir", tmp_path, ROOT], check=True)
    subprocess.run([uv, "venv", "--quiet", "--python", COMMAND.with_name("python"), home], check=True)
    subprocess.run(
        [uv, "pip", "install", "--quiet", "--no-deps", "--python", home, *tmp_path.glob("*.whl")], check=True
    )
    # The dependencies are borrowed from this environment, but not its copy of the project.
    (next(home.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    folder = tmp_path / "theirs"
    (folder / "talks").mkdir(parents=True)
    for name in ("app.py", "models.py"):
        (folder / name).write_text("raise SystemExit('the wrong module')")
    with serving(folder, "--workers=2", command=home / "bin/segmenter") as server:
        assert len(server.http.post("/segment", content=EXAMPLE.read_bytes()).json()["segments"]) > 3
    shutil.copy(EXAMPLE, folder / "talks")
    assert cli("segment", "talks", "--jobs=2", command=home / "bin/segmenter", cwd=folder).returncode == 0


def test_the_gateway_loses_no_request_when_a_replica_dies(tmp_path):
    nginx, port = program("nginx"), free_port()
    with serving(tmp_path / "a") as first, serving(tmp_path / "b") as second:
        values = {
            "GATEWAY_LISTEN": f"127.0.0.1:{port}",
            "GATEWAY_SCRATCH": str(tmp_path),
            "GATEWAY_REPLICAS": " ".join(f"server 127.0.0.1:{s.port} max_fails=0;" for s in (first, second)),
            "SEGMENTER_MAX_BODY_BYTES": "3000000",
        }
        text = (ROOT / "deploy/nginx.conf.template").read_text()
        for name, value in values.items():
            text = text.replace(f"${{{name}}}", value)
        (tmp_path / "nginx.conf").write_text(text)
        gateway = subprocess.Popen([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf", "-g", "daemon off;"])
        try:
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as http:
                eventually(lambda: http.get("/health").is_success)
                # With its folder gone, a body that nginx tried to spool would fail.
                (tmp_path / "body").rmdir()
                large = EXAMPLE.read_bytes().ljust(3_000_000)
                assert http.post("/segment", content=large).is_success
                assert http.post("/segment", content=iter([large[:2_900_000]])).is_success
                for content in (large + b" ", iter([large, b" "])):
                    assert http.post("/segment", content=content).json()["detail"][0]["type"] == "body_too_large"

                def send(number):
                    if number == 40:
                        first.process.kill()
                    return http.post("/segment", content=EXAMPLE.read_bytes()).status_code

                with ThreadPoolExecutor(8) as pool:
                    assert set(pool.map(send, range(120))) == {200}
                assert sum(entry["route"] == "/segment" for entry in first.log()) > 3
        finally:
            gateway.terminate()
            gateway.wait(30)


def test_the_kubernetes_manifests_are_valid():
    run = cli("--strict", ROOT / "deploy/kubernetes.yaml", command=COMMAND.with_name("kubernetes-validate"))
    assert (run.returncode, run.stdout.count("passed for resource")) == (0, 3), run.stdout
