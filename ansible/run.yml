# One host's part of lab.yml. Sets lab_absence where it brings no results, else lab_is_whole.
- name: Copy clcanary
  ansible.builtin.copy:
    src: "{{ clcanary_binary | default(hostvars.localhost.lab_program) }}"
    dest: "{{ lab_folder.path }}/clcanary"
    mode: "0755"

- name: Run clcanary
  vars:
    seed: "{{ hostvars.localhost.lab_seed | int + groups.all.index(inventory_hostname) }}"
    hunt: "{{ ['hunt', '--seconds', clcanary_hunt_seconds | string, '--seed', seed | string] }}"
  ansible.builtin.command:
    argv: >-
      {{ [lab_folder.path ~ '/clcanary'] + (hunt if clcanary_hunt_seconds is defined else ['run'])
         + ['--no-report', '--out', lab_folder.path ~ '/run',
          '--label', clcanary_label | default(inventory_hostname)]
         + ['--driver'] | product(clcanary_drivers | default([])) | flatten
         + clcanary_arguments | default([]) }}
  environment: "{{ clcanary_environment | default({}) }}"
  register: lab_run
  changed_when: true
  failed_when: false

- name: Wait for a host that went away to come back
  ansible.builtin.wait_for_connection:
    timeout: "{{ clcanary_restart_seconds | default(300) }}"
  when: lab_run is unreachable
  failed_when: false

- name: Collect the results, or the journal of a run that did not end
  ansible.builtin.fetch:
    src: "{{ lab_folder.path }}/run/{{ item }}"
    dest: "{{ hostvars.localhost.lab_out }}/{{ inventory_hostname }}/"
    flat: true
    fail_on_missing: false
  loop: [journal.jsonl, results.json]
  register: lab_fetch

- name: List the bulk data and the witnesses that lie beside them
  ansible.builtin.find:
    paths: "{{ lab_folder.path }}/run"
    patterns: ["*.bin", "*.cl"]
    recurse: true
  register: lab_data
  when: lab_fetch is reachable

- name: Collect them, since tickets need them
  ansible.builtin.fetch:
    src: "{{ item }}"
    dest: "{{ hostvars.localhost.lab_out }}/{{ inventory_hostname }}/{{ item | dirname | basename }}/"
    flat: true
  loop: "{{ lab_data.files | default([]) | map(attribute='path') | list }}"

- name: Note whether the run is whole
  ansible.builtin.set_fact:
    lab_is_whole: "{{ lab_run.rc | default(-1) in [0, 1] and lab_fetch is reachable }}"

- name: Note why there are no results
  ansible.builtin.set_fact:
    lab_absence: >-
      {{ 'went away during the run and did not come back' if lab_fetch is unreachable
         else 'went away before the first case' if lab_run is unreachable
         else 'clcanary ended with status ' ~ lab_run.rc | default('unknown') ~ ': '
              ~ (lab_run.stderr | default('') or lab_run.msg | default('')) }}
  when: (hostvars.localhost.lab_out ~ '/' ~ inventory_hostname ~ '/journal.jsonl') is not file

# An unfinished run stays on its host, where --resume can finish it.
- name: Remove the folder on the host
  ansible.builtin.file:
    path: "{{ lab_folder.path }}"
    state: absent
  when: lab_is_whole or (lab_absence is defined and lab_fetch is reachable)
