"""The Python package, against the program and against closed forms."""

import gc
import os
import signal
import sys
import threading
import unittest
from pathlib import Path

from in_folder import EXAMPLES, MPIEXEC, InFolder, lines_of

try:
    import numpy as np
    import scipy.optimize  # noqa: F401
    import xarray  # noqa: F401
except ImportError as missing:
    print(f"Skipped: {missing}")
    sys.exit(77)

import gnomon

RADIUS = 6.37122e6
equal = np.testing.assert_array_equal


def sea(**parameters):
    return gnomon.Model("shallow-water", panel_size=2, **parameters)


def air(case="BalancedFlow", **parameters):
    return gnomon.Model("atmosphere", case, panel_size=2, levels=19, **parameters)


def is_on_cpu(model):
    return model.on_device("u").__dlpack_device__()[0] == 1


class Runs(InFolder):
    def test_a_parameter_wins_even_where_it_was_a_default_of_the_file(self):
        self.program("atmosphere SingleColumn --levels 8 --time-end 0")
        record = "output/parameters_used.toml"
        self.assertIn("lowest_cell = 187.5", Path(record).read_text())
        model = gnomon.Model("atmosphere", config=record, levels=30, lowest_cell=187.5)
        self.assertAlmostEqual(model.dataset().z_face.values.flat[1], 187.5, 6)

    def test_the_ocean_has_the_results_of_the_program(self):
        printed = self.program("ocean RayleighBenard --cells 12,1,8 --time-end 2")
        model = gnomon.Model("ocean", "RayleighBenard", cells=(12, 1, 8), time_end=2)
        model.run()
        name = "mean kinetic energy"
        self.assertEqual(model.results()[name], float(printed[name]))
        self.assertEqual(model.dataset().b.size, 12 * 8)

    def test_a_run_has_the_bits_and_the_results_of_the_program(self):
        for name, case, flags in (
            ("shallow-water", "Mountain", {"poly_nodes": 3, "time_step": 100.1}),
            ("atmosphere", "MoistAquaplanet", {"levels": 19, "float_type": "Float32"}),
        ):
            typed = " ".join(f"--{key.replace('_', '-')} {flags[key]}" for key in flags)
            printed = self.program(
                f"{name} {case} --panel-size 2 --time-end 5000 --output-nsteps 999 {typed}"
            )
            for model in (
                gnomon.Model(name, case, panel_size=2, time_end=5000, **flags),
                gnomon.Model(name, config=Path("output/parameters_used.toml")),
            ):
                model.step()
                model.run()
                self.assertEqual(model.time, 5000)
                model.write_checkpoint("python.hdf5")
                self.assert_same_bits("python.hdf5", "output/state_000001.hdf5")
                self.assertEqual(model.results()["energy drift"], float(printed["energy drift"]))

    def test_checkpoints_pass_both_ways_with_the_parameters(self):
        whole = air("MoistAquaplanet", mass_flux=False, time_step=500, time_end=1000)
        whole.step(3)
        whole.write_checkpoint("first.hdf5")
        self.program("atmosphere --restart first.hdf5 --time-end 3000")
        rest = gnomon.Model("atmosphere", restart="output")
        whole.step(3)
        equal(rest.diagnostic("evaporation"), whole.diagnostic("evaporation"))
        for model in (whole, rest):
            model.run(until=4100)
            model.step()
            self.assertEqual(model.time, 4600)
        self.assertTrue(rest.dataset().identical(whole.dataset()))
        self.assertEqual(rest.results(), whole.results())

    def test_ctrl_c_leaves_a_whole_step(self):
        model, unbroken = sea(), sea()
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        with self.assertRaises(KeyboardInterrupt):
            model.run(until=1e12)
        unbroken.run(until=model.time)
        equal(model.field("h"), unbroken.field("h"))

    @unittest.skipUnless(MPIEXEC, "this build has no MPI")
    def test_ranks_with_and_without_elements_give_the_same_bits(self):
        script = (
            "import gnomon, sys\n"
            "model = gnomon.Model('shallow-water', 'Mountain', panel_size=1)\n"
            "model.set('h', model.field('h') + model.dataset().lat.values)\n"
            "model.step(3)\n"
            "model.write_checkpoint(sys.argv[1])\n"
        )
        self.succeed(sys.executable, "-c", script, "one.hdf5")
        self.succeed(MPIEXEC, "-n", "7", sys.executable, "-c", script, "seven.hdf5")
        self.assert_same_bits("one.hdf5", "seven.hdf5")

    @unittest.skipUnless(os.environ.get("GNOMON_HAS_NETCDF") == "1", "this build has no NetCDF")
    def test_maps_are_those_of_the_program(self):
        air(diagnostics_pressures=[85000, 50000]).write_maps("maps.nc", "u", "surface_pressure")
        self.program(
            "atmosphere --panel-size 2 --levels 19 --time-end 0 "
            "--diagnostics u,surface_pressure --diagnostics-pressures 85000,50000"
        )
        expected = Path("output/diagnostics_000000000.nc").read_bytes()
        self.assertTrue(Path("maps.nc").read_bytes() == expected)


class Fields(InFolder):
    def test_a_dataset_has_coordinates_and_units(self):
        data = sea().dataset()
        wind = 2 * np.pi * RADIUS / (12 * 86400) * np.cos(np.radians(data.lat))
        self.assertLess(abs(data.u_east - wind).max(), 1e-6)
        self.assertEqual((data.h.units, data.u_north.units), ("m", "m s-1"))
        self.assertEqual(data.h.dims, ("element", "j", "i"))

    def test_levels_follow_the_ground_and_faces_have_their_own(self):
        model = air("MoistAquaplanet", mountain_height=1500, float_type="Float32")
        state, shown = model.dataset(), model.dataset("height", "w", "surface_pressure")
        self.assertEqual((state.w_up.dims[-1], shown.w.dims[-1]), ("face", "level"))
        self.assertLess(abs(shown.height - shown.z).max(), 0.01)
        self.assertGreater(state.z_face[..., 0].max(), 1000)
        self.assertEqual(shown.surface_pressure.standard_name, "surface_air_pressure")
        self.assertEqual(state.rho.dtype, np.float32)
        self.assertIn("seconds since", state.time.units)

    def test_every_view_has_the_values_of_a_copy(self):
        for model in (air("MoistAquaplanet", mountain_height=900), air("RisingBubble"), sea()):
            model.step()
            for name in model.field_names:
                parts = [
                    values
                    for key, values in model.dataset().items()
                    if key in (name, name + "_east", name + "_north", name + "_u", name + "_up")
                    or key in (name + "_v", name + "_w")
                ]
                equal(np.squeeze(model.field(name)), np.squeeze(parts), name)
            for name in model.diagnostic_names if is_on_cpu(model) else ():
                view = np.from_dlpack(model.on_device("diagnostics/" + name))
                equal(view, model.diagnostic(name), name)

    def test_a_view_is_no_copy_and_outlives_its_model(self):
        model = sea(test_case="Mountain")
        if not is_on_cpu(model):
            self.skipTest("a GPU's arrays are copies")
        view, shared = model.field("u"), np.from_dlpack(model.on_device("u"))
        before = view.copy()
        model.step()
        after = view.copy()
        self.assertGreater(abs(after - before).max(), 1e-3)
        self.assertTrue(np.shares_memory(view, shared))
        with self.assertRaises(ValueError):
            view[...] = 0
        model.close()
        del model
        gc.collect()
        others = [sea() for _ in range(3)]
        equal(view, after)
        equal(shared, after)
        self.assertFalse(np.shares_memory(view, others[0].field("u")))

    def test_what_is_written_is_made_continuous_and_starts_the_budgets(self):
        edited, assigned = sea(), sea()
        noise = np.random.default_rng(1).uniform(0, 10, edited.field("h").shape)
        with edited.editing("h") as depth:
            depth += noise
        assigned.set("h", assigned.field("h") + noise)
        equal(edited.diagnostic("h"), assigned.diagnostic("h"))
        data = edited.dataset()
        copies = data.h.values[data.lat.values > 89.999]
        self.assertEqual(len(copies), 4)
        self.assertEqual(copies.min(), copies.max())
        edited.step(5)
        self.assertLess(abs(edited.results()["mass drift"]), 1e-14)

    def test_a_model_of_a_users_on_a_c_grid(self):
        gnomon.load_models(os.environ["GNOMON_OWN_MODELS"])
        model = gnomon.Model("channel")
        data = model.dataset()
        equal(model.field("c"), data.c)
        equal(data.c, data.x + 100 * data.y + 10000 * data.z)
        equal(data.v, data.x_1 + 100 * data.y_1 + 10000 * data.z_1)
        equal(model.field("v"), data.v)
        self.assertEqual(data.v.shape, (1, 5, 6, 3))
        model.step()
        with model.editing("c") as tracer:
            tracer[...] = -data.c.values
        model.step()
        equal(model.field("c"), -np.roll(data.c.values, 1, axis=2))


class Schemes(InFolder):
    def test_rates_are_added_after_the_dynamics(self):
        def scheme(columns):
            seen.update({name: columns[name] for name in ("latitude", "density", "height")})
            density = columns["density"]
            seen["times"] = (columns.time, columns.dt)
            return {"energy": density * columns["latitude"], "east": 1e-3 * density}

        for float_type, share in (("Float64", 1e-9), ("Float32", 1e-3)):
            seen = {}
            plain = air(time_step=100, float_type=float_type)
            forced = air(time_step=100, float_type=float_type, schemes={"mine": scheme})
            plain.step()
            forced.step()
            before, after = plain.dataset(), forced.dataset()
            heating = (after.rho_e - before.rho_e) / after.rho
            self.assertLess(abs(heating - 100 * after.lat).max(), 9000 * share)
            change = (after.u_east - before.u_east).where(abs(after.lat) < 89)
            self.assertLess(abs(change - 0.1).max(), share)
            equal(seen["density"], plain.field("rho").reshape(-1, 19))
            np.testing.assert_allclose(seen["height"].ravel(), after.z.values.ravel(), 1e-6)
            self.assertEqual(seen["times"], (0, 100))

    def test_a_restart_may_add_a_scheme_but_does_not_lose_one(self):
        schemes = {"insolation": lambda columns: {"energy": -0.01 * columns["density"]}}
        plain = air("HeldSuarez")
        plain.step()
        plain.write_checkpoint("plain.hdf5")
        whole = gnomon.Model("atmosphere", restart="plain.hdf5", schemes=schemes)
        self.assertTrue(np.isnan(whole.diagnostic("sensible_heat_flux")).all())
        self.assertEqual(whole.dataset().time.units, "s")
        whole.step()
        plain.step()
        self.assertTrue((whole.field("rho_e") < plain.field("rho_e")).all())
        whole.write_checkpoint("cooled.hdf5")
        rest = gnomon.Model("atmosphere", restart="cooled.hdf5", schemes=schemes)
        whole.step()
        rest.step()
        equal(rest.field("rho_e"), whole.field("rho_e"))
        with self.assertRaisesRegex(gnomon.Error, 'had the schemes "insolation"'):
            gnomon.Model("atmosphere", restart="cooled.hdf5")
        with self.assertRaisesRegex(AssertionError, "callers_schemes"):
            self.program("atmosphere --restart cooled.hdf5")

    def test_ctrl_c_in_a_scheme_waits_for_the_end_of_the_step(self):
        def scheme(columns):
            if columns.time == 100:
                signal.raise_signal(signal.SIGINT)
            return {}

        model = air(time_step=100, schemes={"mine": scheme})
        with self.assertRaises(KeyboardInterrupt):
            model.run()
        self.assertEqual(model.time, 200)
        model.step()

    def test_a_scheme_that_fails_ends_the_run_with_its_own_error(self):
        kept = []
        for scheme, kind, phrase in (
            (lambda columns: 1 / 0, ZeroDivisionError, "division"),
            (lambda columns: next(iter([])), StopIteration, ""),
            (lambda columns: kept.append(columns), gnomon.Error, "dictionary"),
            (lambda columns: {"enrgy": 0}, gnomon.Error, "energy\\?"),
            (lambda columns: {"energy": [1, 2]}, gnomon.Error, r"\(384, 19\)"),
            (lambda columns: {"energy": columns["heat"]}, gnomon.Error, 'air "heat"'),
            (lambda columns: model.step(), gnomon.Error, "its own model"),  # noqa: B023
        ):
            model = air(schemes={"mine": scheme})
            with self.assertRaisesRegex(kind, phrase):
                model.step()
            with self.assertRaisesRegex(gnomon.Error, 'cannot go on.*"mine" failed'):
                model.write_checkpoint("half.hdf5")
        with self.assertRaisesRegex(gnomon.Error, "only while"):
            kept[0]["density"]
        self.assertEqual(os.listdir(), [])


class Errors(InFolder):
    def test_each_names_its_cause(self):
        model = sea()
        model.step()
        for phrase, act in (
            ("atmosphere\\?", lambda: gnomon.Model("atmosfere")),
            ("HeldSuarez\\?", lambda: air("HeldSuares")),
            ("time_step\\?", lambda: sea(time_stpe=1)),
            ("whole number", lambda: sea(poly_nodes=2.5)),
            ("null character", lambda: sea(test_case="Mountain\0!")),
            ("missing.toml", lambda: sea(config="missing.toml")),
            ("own atmosphere", lambda: sea(schemes={"mine": lambda columns: {}})),
            ("It has: h, u", lambda: model.set("vorticity", 0)),
            ("vorticity\\?", lambda: model.dataset("vortycity")),
            (r"\(24, 4, 4\), not \(3,\)", lambda: model.set("h", [1, 2, 3])),
            ("later time", lambda: model.run(until=1)),
            ("later time", lambda: model.run(until=float("nan"))),
            ("-1 steps", lambda: model.step(-1)),
            ("no/such", lambda: model.write_checkpoint("no/such/folder.hdf5")),
        ):
            with self.subTest(phrase), self.assertRaisesRegex(gnomon.Error, phrase):
                act()
        model.step()
        model.close()
        other = sea()
        with self.assertRaisesRegex(gnomon.Error, "has ended"):
            model.step()
        self.assertEqual(other.time, 0)

    def test_a_bad_value_can_be_mended(self):
        model = sea()
        good = model.field("h").copy()
        model.set("h", np.ma.masked_greater(good, 2900))
        with self.assertRaisesRegex(gnomon.Error, "values that were set"):
            model.step()
        model.set("h", good)
        model.step()

    def test_a_run_that_blows_up_says_where_and_writes_no_checkpoint(self):
        model = sea(time_step=1e5)
        with self.assertRaisesRegex(gnomon.Error, "in step .* at longitude"):
            model.run(until=1e8)
        with self.assertRaisesRegex(gnomon.Error, "cannot go on"):
            model.write_checkpoint("bad.hdf5")
        self.assertFalse((model.field("h") > 0).all() and np.isfinite(model.field("u")).all())


class Examples(InFolder):
    def test_scipy_finds_the_constant_again(self):
        found = lines_of(self.succeed(sys.executable, EXAMPLES / "calibrate.py"))["friction time"]
        self.assertAlmostEqual(float(found.split()[0]), 1, 5)
        self.assertLessEqual(len((EXAMPLES / "calibrate.py").read_text().splitlines()), 30)

    def test_the_tour_runs(self):
        self.assertIn("energy drift", self.succeed(sys.executable, EXAMPLES / "tour.py"))


if __name__ == "__main__":
    unittest.main()
