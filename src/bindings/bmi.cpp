// The functions of the C interface. They check their handles, and let no exception out.
#include <mutex>

#include "callers_scheme.hpp"
#include "models/driver/names_of.hpp"
#include "stepped_run.hpp"

struct gnomon_model {
  explicit gnomon_model(const std::string& name) : request(name) {}

  gnomon::bindings::Request request;
  std::optional<gnomon::bindings::SteppedRun> run;
  std::string text;
  bool is_in_use = false;
};

namespace gnomon::bindings {
namespace {

struct Library {
  /// Kokkos serves one thread at a time. A scheme calls back in on its own.
  std::recursive_mutex mutex;
  std::optional<Runtime> runtime;
  bool has_shut_down = false;
  std::map<const gnomon_model*, std::unique_ptr<gnomon_model>> models;
  std::map<const gnomon_field*, std::unique_ptr<LentField>> fields;
};

// Never destroyed, since by then Kokkos and MPI may be gone.
Library& library() {
  static auto* const only = new Library;
  return *only;
}

thread_local std::string last_message;

template <class Work>
int guarded(const Work& work) {
  try {
    const std::lock_guard lock(library().mutex);
    work();
    return GNOMON_SUCCESS;
  } catch (const std::exception& error) {
    last_message = error.what();
  } catch (...) {
    last_message = "The model threw something that is not a std::exception.";
  }
  return GNOMON_FAILURE;
}

template <class T>
T* given(T* pointer) {
  if (pointer == nullptr) fail("An argument is a null pointer.");
  return pointer;
}

// A rank with no elements has no values, and so may have no array.
template <class T>
T* given(T* values, std::int64_t count) {
  return count == 0 ? values : given(values);
}

void check_idle(const gnomon_model* model) {
  if (library().models.count(model) == 0)
    fail("This model has ended, or was never made. Make another.");
  if (model->is_in_use)
    fail("A scheme cannot call its own model. Use the columns that it is given.");
}

template <class Work>
int on_request(gnomon_model* model, const Work& work) {
  return guarded([&] {
    check_idle(model);
    if (model->run) fail("This model is already built. Make another, to describe another run.");
    work(model->request);
  });
}

template <class Work>
int on_run(gnomon_model* model, const Work& work) {
  return guarded([&] {
    check_idle(model);
    if (!model->run) fail("This model is not built yet. Call gnomon_initialize first.");
    model->is_in_use = true;
    const std::unique_ptr<bool, void (*)(bool*)> until_the_end(&model->is_in_use,
                                                               [](bool* flag) { *flag = false; });
    work(*model->run);
  });
}

template <class Text>
int give_text(gnomon_model* model, const char** result, const Text& text_of) {
  return on_run(
      model, [&](SteppedRun& run) { *given(result) = model->text.assign(text_of(run)).c_str(); });
}

int give_coordinates(gnomon_model* model, const char* name, int axis, double* values,
                     std::int64_t count) {
  return on_run(model, [&](SteppedRun& run) {
    read_coordinates(run.variable(given(name)).field, axis, given(values, count), count);
  });
}

}  // namespace
}  // namespace gnomon::bindings

using namespace gnomon::bindings;

const char* gnomon_last_error() { return last_message.c_str(); }

int gnomon_shutdown() {
  return guarded([] {
    Library& all = library();
    for (const auto& entry : all.models) check_idle(entry.first);
    all.fields.clear();
    all.models.clear();
    all.runtime.reset();
    all.has_shut_down = true;
  });
}

int gnomon_create(const char* name, gnomon_model** model) {
  return guarded([&] {
    *given(model) = nullptr;
    if (library().has_shut_down)
      gnomon::fail("Gnomon has been shut down. Do that only at the program's end.");
    auto made = std::make_unique<gnomon_model>(given(name));
    *model = made.get();
    library().models.emplace(*model, std::move(made));
  });
}

int gnomon_set_parameter(gnomon_model* model, const char* name, const char* value) {
  return on_request(model,
                    [&](Request& request) { request.set_parameter(given(name), given(value)); });
}

int gnomon_set_communicator(gnomon_model* model, int communicator) {
  return on_request(model, [&](Request& request) { request.set_communicator(communicator); });
}

int gnomon_add_scheme(gnomon_model* model, const char* name, gnomon_scheme scheme, void* data) {
  return on_request(model, [&](Request& request) {
    request.add_scheme({given(name), given(scheme), data});
  });
}

int gnomon_initialize(gnomon_model* model, const char* config_file) {
  return on_request(model, [&](Request& request) {
    if (!library().runtime) library().runtime.emplace();
    model->run.emplace(request.run(config_file != nullptr ? config_file : ""));
  });
}

int gnomon_finalize(gnomon_model* model) {
  return guarded([&] {
    check_idle(model);
    library().models.erase(model);
  });
}

int gnomon_update(gnomon_model* model) {
  return on_run(model, [](SteppedRun& run) { run.update(); });
}

int gnomon_update_until(gnomon_model* model, double time) {
  return on_run(model, [&](SteppedRun& run) { run.update_until(time); });
}

int gnomon_write_checkpoint(gnomon_model* model, const char* path) {
  return on_run(model, [&](SteppedRun& run) { run.write_checkpoint(given(path)); });
}

int gnomon_write_maps(gnomon_model* model, const char* names, const char* path) {
  return on_run(model, [&](SteppedRun& run) { run.write_maps(given(names), given(path)); });
}

int gnomon_get_current_time(gnomon_model* model, double* time) {
  return on_run(model, [&](const SteppedRun& run) { *given(time) = run.time(); });
}

int gnomon_get_end_time(gnomon_model* model, double* time) {
  return on_run(model, [&](const SteppedRun& run) { *given(time) = run.end_time(); });
}

int gnomon_get_time_step(gnomon_model* model, double* seconds) {
  return on_run(model, [&](const SteppedRun& run) { *given(seconds) = run.time_step(); });
}

int gnomon_get_time_units(gnomon_model* model, const char** text) {
  return give_text(model, text, [](const SteppedRun& run) { return run.model().time_units(); });
}

int gnomon_get_input_var_names(gnomon_model* model, const char** text) {
  return give_text(model, text, [](const SteppedRun& run) {
    return as_lines(gnomon::driver::names_of(run.model().state(), &gnomon::AnyField::name));
  });
}

int gnomon_get_output_var_names(gnomon_model* model, const char** text) {
  return give_text(model, text, [](const SteppedRun& run) {
    return as_lines(
        gnomon::driver::names_of(run.model().diagnostics(), &gnomon::Model::Quantity::name));
  });
}

int gnomon_get_results(gnomon_model* model, const char** text) {
  return give_text(model, text, [](SteppedRun& run) {
    std::string lines;
    for (const auto& [name, value] : run.results())
      lines += gnomon::concatenate(name, ": ", value, '\n');
    return lines;
  });
}

int gnomon_get_value(gnomon_model* model, const char* name, double* values, int64_t count) {
  return on_run(model, [&](SteppedRun& run) {
    read_values(run.variable(given(name)).field, given(values, count), count);
  });
}

int gnomon_set_value(gnomon_model* model, const char* name, const double* values, int64_t count) {
  return on_run(model, [&](SteppedRun& run) {
    run.change(given(name), [&](const gnomon::AnyField& field) {
      write_values(field, given(values, count), count);
    });
  });
}

int gnomon_mark_changed(gnomon_model* model, const char* name) {
  return on_run(model, [&](SteppedRun& run) { run.change(given(name), finish_writing); });
}

int gnomon_get_grid_x(gnomon_model* model, const char* name, double* values, int64_t count) {
  return give_coordinates(model, name, 0, values, count);
}

int gnomon_get_grid_y(gnomon_model* model, const char* name, double* values, int64_t count) {
  return give_coordinates(model, name, 1, values, count);
}

int gnomon_get_grid_z(gnomon_model* model, const char* name, double* values, int64_t count) {
  return give_coordinates(model, name, 2, values, count);
}

int gnomon_get_value_ptr(gnomon_model* model, const char* name, const gnomon_field** field) {
  return on_run(model, [&](SteppedRun& run) {
    *given(field) = nullptr;
    auto lent = std::make_unique<LentField>(run.variable(given(name)));
    gnomon::fence();
    *field = lent.get();
    library().fields.emplace(*field, std::move(lent));
  });
}

int gnomon_release_field(const gnomon_field* field) {
  return guarded([&] {
    if (library().fields.erase(field) == 0)
      gnomon::fail("This field has been released already, or was never given.");
  });
}

int gnomon_get_air(gnomon_columns* columns, const char* name, double* values) {
  return guarded([&] { given(columns)->get_air(given(name), values); });
}

int gnomon_set_rate(gnomon_columns* columns, const char* name, const double* values) {
  return guarded([&] { given(columns)->set_rate(given(name), values); });
}
