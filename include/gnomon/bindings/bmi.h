// Every model, from C, in the shape of CSDMS's Basic Model Interface. Link Gnomon::c.
//
// Each function returns GNOMON_SUCCESS, or GNOMON_FAILURE with the reason in gnomon_last_error().
// All ranks of a model make the same calls, and each has its own part of every field.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using): this is C

/// What each function returns.
enum {
  GNOMON_SUCCESS = 0,  ///< The call did what was asked.
  GNOMON_FAILURE = 1   ///< It did not, and gnomon_last_error() says why.
};

/// The message of this thread's last failure. It holds until the next.
const char* gnomon_last_error(void);

/// Ends all models and fields, and stops Kokkos and MPI if Gnomon started them. Call it once,
/// before the program ends and before any MPI_Finalize of your own.
int gnomon_shutdown(void);

/// A run of a model.
typedef struct gnomon_model gnomon_model;

/// Begins to describe a run of "shallow-water", "atmosphere", "ocean" or a model that has been
/// offered.
int gnomon_create(const char* name, gnomon_model** model);
/// Gives any key of a parameter file, such as "test_case", "panel_size" or "restart", its value.
int gnomon_set_parameter(gnomon_model* model, const char* name, const char* value);
/// Spreads the model over a communicator, given as MPI_Comm_c2f gives it. By default it has all
/// ranks.
int gnomon_set_communicator(gnomon_model* model, int communicator);
/// Builds the model. `config_file` is a parameter file, or null. Parameters that were set win.
int gnomon_initialize(gnomon_model* model, const char* config_file);
/// Ends a model, whether or not it was initialised.
int gnomon_finalize(gnomon_model* model);

/// Takes one step.
int gnomon_update(gnomon_model* model);
/// Steps to a time in seconds. The last step is cut short to end there.
int gnomon_update_until(gnomon_model* model, double time);
/// Writes a state, from which the parameter "restart" or the program's `--restart` goes on.
int gnomon_write_checkpoint(gnomon_model* model, const char* path);
/// Writes diagnostics to NetCDF, on the grid and the levels that the parameters give. The names
/// have commas between them.
int gnomon_write_maps(gnomon_model* model, const char* names, const char* path);

/// Gives the seconds since the start of the whole run.
int gnomon_get_current_time(gnomon_model* model, double* time);
/// Gives the parameter "time_end". Nothing keeps a run from going past it.
int gnomon_get_end_time(gnomon_model* model, double* time);
/// Gives the seconds in a whole step.
int gnomon_get_time_step(gnomon_model* model, double* seconds);

// Each text holds until the model's next call.

/// Gives the units of its times: "s", or the seconds since a date.
int gnomon_get_time_units(gnomon_model* model, const char** text);
/// Gives the names of the fields of the state, which can be set, one on each line.
int gnomon_get_input_var_names(gnomon_model* model, const char** text);
/// Gives the names of the diagnostics, one on each line. One that shares its name with a field of
/// the state is asked for as "diagnostics/NAME", as any may be.
int gnomon_get_output_var_names(gnomon_model* model, const char** text);
/// Gives what the program prints after its last step, as lines of "name: value".
int gnomon_get_results(gnomon_model* model, const char** text);

/// The sizes of the interface's arrays.
enum {
  /// The length of a variable's shape: its counts of levels, nodes along i, nodes along j, elements
  /// and components.
  GNOMON_RANK = 5
};

/// Copies the `count` values of a variable, with the first index of its shape fastest. Masked
/// columns are NaN.
int gnomon_get_value(gnomon_model* model, const char* name, double* values, int64_t count);
/// Sets the `count` values of a field of the state, with the first index of its shape fastest. It
/// is made continuous before the model next uses it.
int gnomon_set_value(gnomon_model* model, const char* name, const double* values, int64_t count);

// Each gives a coordinate of the `count` points of one component, in the order of its values.

/// Gives each point's longitude in degrees, or x in metres.
int gnomon_get_grid_x(gnomon_model* model, const char* name, double* values, int64_t count);
/// Gives each point's latitude in degrees, or y in metres.
int gnomon_get_grid_y(gnomon_model* model, const char* name, double* values, int64_t count);
/// Gives each point's height over the sea in metres, or 0 for a variable without levels.
int gnomon_get_grid_z(gnomon_model* model, const char* name, double* values, int64_t count);

/// A variable where it lies. A step changes a field of the state in place. The values of a
/// diagnostic hold only until the next step, or the next call for any diagnostic.
typedef struct gnomon_field {
  void* data;  ///< The first value, in the memory of the device that `device_type` names.
  /// The counts of levels, nodes along i, nodes along j, elements and components.
  int64_t shape[GNOMON_RANK];
  /// The distance between neighbours along each of those, in values.
  int64_t strides[GNOMON_RANK];
  int item_size;  ///< The bytes in a value: 4 for a float, and 8 for a double.
  /// The kind of memory, as DLPack counts: 1 for the host, 2 for CUDA, 10 for HIP.
  int device_type;
  int device_id;  ///< The number of this rank's GPU.
  int levels;     ///< Where it lies in a column: 0 if it has no levels, 1 on centres, 2 on faces.
  int on_sphere;  ///< Whether x and y are the longitude and the latitude, as 1 or 0.
  const char* units;           ///< Its units, as UDUNITS spells them.
  const char* components;      ///< The names of its components in files, one on each line.
  const char* standard_names;  ///< Their names in CF's table, if it has them, one on each line.
} gnomon_field;

/// Waits for the device, and gives a variable with no copy. It lasts until it is released, even if
/// its model does not.
int gnomon_get_value_ptr(gnomon_model* model, const char* name, const gnomon_field** field);
/// Ends what gnomon_get_value_ptr gave.
int gnomon_release_field(const gnomon_field* field);
/// Tells the model that a field of the state has been written through its pointer.
int gnomon_mark_changed(gnomon_model* model, const char* name);

/// This rank's columns of the atmosphere, while a scheme runs.
typedef struct gnomon_columns gnomon_columns;

/// A column scheme, for the step of `dt` seconds from `time`. Each of its arrays has `levels`
/// values, from the ground up, for each of `count` columns. If it fails, so does the step.
typedef int (*gnomon_scheme)(gnomon_columns* columns, int64_t count, int levels, double time,
                             double dt, void* data);

/// Before gnomon_initialize: adds a scheme after those of the atmosphere's case.
int gnomon_add_scheme(gnomon_model* model, const char* name, gnomon_scheme scheme, void* data);
/// Copies a property of the air, in SI units. docs/models/bindings.md has the names.
int gnomon_get_air(gnomon_columns* columns, const char* name, double* values);
/// Gives the rate at which each unit of volume gains "energy", "water", or momentum "east" or
/// "north". Any that is not given is 0.
int gnomon_set_rate(gnomon_columns* columns, const char* name, const double* values);

// NOLINTEND(modernize-use-using)

#ifdef __cplusplus
}
#endif
