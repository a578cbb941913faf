# Runs clcanary on every host of an inventory and renders one matrix. See docs/many-machines.md.
- name: Make a folder for this lab run
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Settle the folder, the clcanary that renders, and the first seed of a hunt
      ansible.builtin.set_fact:
        lab_out: "{{ (clcanary_out | default('results/lab-' ~ '%Y-%m-%d_%H-%M-%S' | strftime)) | expanduser }}"
        lab_program: "{{ clcanary_local | default(playbook_dir ~ '/../build/clcanary') }}"
        lab_seed: "{{ clcanary_hunt_seed | default(1000000000 | random) }}"

    - name: Resolve the folder from where ansible-playbook was started
      ansible.builtin.set_fact:
        lab_out: "{{ [lookup('ansible.builtin.env', 'PWD'), lab_out] | path_join }}"

    - name: Refuse a folder that holds earlier results
      ansible.builtin.assert:
        that: lab_out is not exists
        fail_msg: "{{ lab_out }} exists, and is never overwritten. Choose another clcanary_out."
        quiet: true

    - name: Check that this machine has clcanary
      ansible.builtin.command:
        argv: ["{{ lab_program }}", report, --help]
      changed_when: false

    - name: Make the folder
      ansible.builtin.file:
        path: "{{ lab_out }}"
        state: directory
        mode: "0755"

- name: Run clcanary on each host
  hosts: all
  gather_facts: false
  strategy: free
  ignore_unreachable: true
  vars:
    # Without this, ssh would wait for hours on a machine that a driver has frozen.
    ansible_ssh_extra_args: -o ServerAliveInterval=15 -o ServerAliveCountMax=8
  tasks:
    - name: Run and collect
      block:
        # Not in /tmp, which a restart empties: the journal names the case that took the host down.
        - name: Make a folder on the host
          ansible.builtin.tempfile:
            state: directory
            path: "{{ clcanary_remote_folder | default('/var/tmp') }}"
            prefix: clcanary-
          register: lab_folder

        - name: Note a host that is down
          ansible.builtin.set_fact:
            lab_absence: "down: {{ lab_folder.msg }}"
          when: lab_folder is unreachable

        - name: Run on a host that is up
          ansible.builtin.import_tasks: run.yml
          when: lab_folder is reachable
      rescue:
        - name: Note a step that failed
          ansible.builtin.set_fact:
            lab_absence: "{{ ansible_failed_task.name }}: {{ ansible_failed_result.msg | default('failed') }}"

- name: Render the matrix
  hosts: localhost
  gather_facts: false
  vars:
    tried: "{{ groups.all | select('in', hostvars | dict2items | selectattr('value.lab_folder', 'defined') | map(attribute='key') | list) | list }}"
    absent: "{{ tried | map('extract', hostvars) | selectattr('lab_absence', 'defined') | map(attribute='inventory_hostname') | list }}"
    present: "{{ tried | reject('in', absent) | list }}"
    reasons: "{{ absent | zip(absent | map('extract', hostvars, 'lab_absence')) | map('join', ': ') | list }}"
    unfinished: "{{ present | map('extract', hostvars) | rejectattr('lab_is_whole') | map(attribute='inventory_hostname') | list }}"
  tasks:
    - name: Write matrix.html and junit.xml
      ansible.builtin.command:
        argv: >-
          {{ [lab_program, 'report', '--out', 'matrix.html', '--junit', 'junit.xml']
             + ['--absent'] | product(reasons) | flatten + present }}
        chdir: "{{ lab_out }}"
      changed_when: true

    - name: Say where the matrix is, and fail if a host is missing from it
      ansible.builtin.assert:
        that: not absent and not unfinished
        success_msg: "Matrix: {{ lab_out }}/matrix.html"
        fail_msg: "Matrix: {{ lab_out }}/matrix.html. No whole run from: {{ (absent + unfinished) | join(', ') }}"
